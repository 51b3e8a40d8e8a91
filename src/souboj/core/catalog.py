"""The rules tables that ship with the package, and finding a row by any of its names."""

import csv
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from souboj.errors import AmbiguousError
from souboj.messages import Message, Name, msg
from souboj.text import excerpt, fold, has_word, unknown

Row = dict[str, str]
NATURAL_WEAPON = Name("natural weapon", "přirozená zbraň")
SOME_WEAPON = Name("weapon", "zbraň")


def data_file(package: str, name: str) -> Path:
    return Path(__file__).parent.parent / package / "data" / name


def read_rows(package: str, name: str) -> list[Row]:
    with data_file(package, f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read_toml(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(data_file(package, f"{name}.toml").read_text(encoding="utf-8"))


def name_of(row: Row) -> Name:
    return Name(row["name_en"], row["name_cs"])


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> Name: ...


T_co = TypeVar("T_co", bound=Named, covariant=True)


class Catalog(Generic[T_co]):
    """Finds a row by id or by either name. Aliases override those, and `own` rows override all."""

    def __init__(
        self,
        kind: Message,
        listed: Iterable[T_co],
        aliases: Mapping[str, str] | None = None,
        own: Iterable[T_co] = (),
    ) -> None:
        self.kind = kind
        self.rows = {row.id: row for row in listed}
        self.by_spelling = {
            fold(spelling): row
            for row in self.rows.values()
            for spelling in (row.id, row.name.en, row.name.cs)
        }
        self.by_spelling |= {fold(alias): self.rows[key] for alias, key in (aliases or {}).items()}
        for row in own:
            self.rows[row.id] = self.by_spelling[fold(row.id)] = row

    def find(self, text: str) -> T_co:
        if row := self.by_spelling.get(fold(text)):
            return row
        names = [row.name for row in self.rows.values()]
        fitting = [name for name in names if has_word(f"{name.en} {name.cs}", text)]
        if len(fitting) > 1:
            cause = msg("“{text}” fits more than one name.", text=excerpt(text))
            raise AmbiguousError(cause, got=text, choices=fitting)
        raise unknown(text, self.kind, names)
