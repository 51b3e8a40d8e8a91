"""How the time to read a source grows with its size, for ordinary and for awkward input."""

import time
from contextlib import suppress

from souboj import SoubojError
from souboj.formats.sources import read_source

SIZES = (50_000, 200_000)
BLOCK = (
    "Vlk\nŽivotaschopnost: 2+1\nÚtočné číslo: (+1 + 3/+1) = 4/+1 (tlama)\n"
    f"Obranné číslo: (+1 + 2) = 3\nOdolnost: 12\nVelikost: B\n{'Žije v lese. ' * 10}\n\n"
)
SOURCES = {
    "stat blocks": ("", BLOCK),
    "rows": ("jméno;síla;životy;zbraň;poznámka\n", f"Mu;16;30;šavle;{'x' * 200}\n"),
    "prose": (BLOCK, "Družina jde 3 dny lesem, a pak: nic. "),
    "numbers in prose": (BLOCK, "Má OČ 9 a "),
    "mentions": (BLOCK, "(Žvt 1, ÚČ 2, OČ 3) "),
    "subheadings": (BLOCK, "Jed\nÚČ: 3\n"),
    "page headers": (BLOCK, "Autor:\n"),
    "open quotes": (BLOCK, 'Poznámky: """\n'),
    "notes": (BLOCK, "Poznámky: a\n"),
    "pasts": (BLOCK, "past Odl "),
    "provisos": (BLOCK, "pokud a "),
    "venoms": (BLOCK, "jed 2k6, "),
    "full stops": (BLOCK, ". "),
    "one word": (BLOCK, "a"),
    "spaces": ("ÚČ:", " "),
    "line ends": ("ÚČ: 1", "\n"),
    "brackets": ("ÚČ: ", "("),
    "sums": ("ÚČ: ", "(1+"),
    "labels": ("", "OČ 1 "),
    "attacks": ("", "ÚČ: 1\n"),
    "misspelled labels": (BLOCK, "Odolnstx. y: 1 "),
    "titles": ("", "Vlk\n"),
    "markup": ("", "<a [b *"),
    "quotes": ("jméno;síla\n", '"'),
    "cells": ("jméno;síla\n", ";"),
    "a link": ("boj.drdplus.info/?a=", "1"),
    "links": ("", "boj.drdplus.info/?"),
}


def seconds(text: str) -> float:
    start = time.process_time()
    with suppress(SoubojError):
        read_source(text)
    return time.process_time() - start


def main() -> None:
    seconds(BLOCK)
    print(f"{'characters':20}{SIZES[0]:>10}{SIZES[1]:>10}")
    for name, (head, piece) in SOURCES.items():
        small, large = (seconds(head + piece * (size // len(piece))) for size in SIZES)
        print(f"{name:20}{small:9.2f}s{large:9.2f}s  ×{large / small:.1f}", flush=True)


if __name__ == "__main__":
    main()
