// On a Czech keyboard, digits need no Shift wherever a number is typed.
"use strict";
{
  const CZECH_DIGITS = "é+ěščřžýáí"; // what the row of digits types without Shift
  const insert = (text) => document.execCommand("insertText", false, text);
  let last = {}; // the key before this one

  window.digitOf = ({ key, code }) => {
    if (/^[0-9]$/.test(key)) return key;
    const index = CZECH_DIGITS.indexOf(key);
    return index >= 0 && code === `Digit${index}` ? String(index) : null;
  };

  // Without Shift, the key of 1 types “+”. It is read as a plus if the digit before or after it was
  // typed with Shift, or after dice or a slash; otherwise as 1.
  function inNumber(event, before) {
    const { target: field, key } = event;
    const digit = digitOf(event);
    const typed = field.value.slice(0, field.selectionStart);
    const followsRealDigit = before.field === field && /^[0-9]$/.test(before.key);
    if (key === "+" && (followsRealDigit || /([kd][0-9]+|[/(]) ?$/i.test(typed))) return;
    if (digit === key && before.field === field && before.wasOne && !field.matches(".roll")) {
      field.setRangeText("+", typed.length - 1, typed.length, "end");
    } else if (digit && digit !== key) {
      event.preventDefault();
      last.wasOne = key === "+";
      insert(digit);
    }
  }

  // “ř” may be the 5 of “5 goblinů” or begin a name, so letters become digits only at the space.
  function inCount({ target: field, key }) {
    const letters = [...field.value];
    if (key !== " " || !letters.length || !letters.every((letter) => CZECH_DIGITS.includes(letter))) return;
    field.select();
    insert(letters.map((letter) => CZECH_DIGITS.indexOf(letter)).join(""));
  }

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.key === "Shift") return;
    const before = last;
    last = { field: event.target, key: event.key };
    if (event.target.matches("input.roll, input.number")) inNumber(event, before);
    else if (event.target.matches("[data-counted]")) inCount(event);
  });
}
