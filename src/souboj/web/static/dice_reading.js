// What the text of a dice control means so far. It is a roll of the command language: faces (3+4),
// a sum (9) or a finished total (=15). A leading space, which the server ignores, marks a sum that
// could be taken for faces.
"use strict";
{
  const shown = (face, sides) => (face === 0 && (sides === 10 || sides === 100) ? sides : face);
  const isFace = (face, sides) => shown(face, sides) >= 1 && shown(face, sides) <= sides;
  const within = (n, [low, high]) => n >= (low ?? n) && n <= (high ?? n);

  // Mirrors `Pool.roll` in Python; a test compares the two. It goes on past the last typed face, to
  // list the dice that must still be rolled.
  function follow({ pools }, faces) {
    const rest = [...faces];
    const found = { sum: 0, drawn: [], missing: [], isAgain: false, isWrong: false };
    const draw = (sides, isFurther = false) => {
      if (!rest.length) {
        found.isAgain ||= isFurther;
        found.missing.push(sides);
        return null;
      }
      found.drawn.push(sides);
      found.isWrong ||= !isFace(rest[0], sides);
      return shown(rest.shift(), sides);
    };
    for (const { count, sides, style, factor } of pools) {
      let sum = 0;
      for (let n = 0; n < count; n++) {
        let face = draw(sides);
        let die = face;
        while (style === "exploding" && face === sides) die += face = draw(sides, true);
        sum += style === "halved" ? Math.ceil(die / 2) : die;
      }
      const step = { [count]: -1, [count * sides]: 1 }[sum];
      if (style === "two_way" && step && !found.missing.length) {
        const goesOn = (face) => face !== null && face > Math.floor(sides / 2) === step > 0;
        while (goesOn(draw(sides, true))) sum += step;
      }
      found.sum += sum * factor;
    }
    return { ...found, isExtra: rest.length > 0 };
  }

  function asSum(dice, text) {
    const sum = Number(text);
    const reading = { kind: "sum", boxes: [text], missing: [], sum };
    if (!/^-?\d+$/.test(text)) return { ...reading, sum: null, problem: "next" };
    return {
      ...reading,
      problem: within(sum, dice.possible) ? null : "impossible",
      doubt: dice.usual && !within(sum, dice.usual) ? "unlikely" : null,
      isWhole: 10 * sum > ((dice.usual ?? dice.possible)[1] ?? Infinity),
    };
  }

  function asFaces(dice, text) {
    const boxes = text.split("+").filter(Boolean);
    const found = follow(dice, boxes.map(Number));
    const [last, sides] = [boxes.at(-1), found.drawn.at(-1)];
    const hasRoom = sides === 100 ? last?.length < 2 : sides > 10 && 10 * last <= sides;
    const isOpen = hasRoom && !text.endsWith("+");
    const lacks = found.missing.length > 0;
    const isLone = boxes.length === 1 && lacks && !found.isAgain && within(Number(last), dice.possible);
    const lack = lacks && boxes.length && !isLone && !dice.mayStop && (found.isAgain ? "again" : "next");
    const problem = (found.isWrong && "impossible") || (found.isExtra && "extra") || lack;
    return { ...found, kind: "faces", boxes, isOpen, isLone, problem, isWhole: !lacks && !isOpen && !problem };
  }

  window.readRoll = (dice, text) => {
    if (text.startsWith("=")) {
      const problem = /^=-?\d+$/.test(text) ? null : "next";
      return { kind: "total", boxes: [text.slice(1)], missing: [], problem };
    }
    const isBareSum = /^-|^\d+$/.test(text) && !isFace(Number(text), dice.pools[0].sides);
    return text.startsWith(" ") || isBareSum ? asSum(dice, text.trim()) : asFaces(dice, text.replace("?", ""));
  };

  // The text after one more key. Each key is a new die, unless it can only be a number's next digit.
  window.withKey = (dice, text, key) => {
    const reading = readRoll(dice, text);
    if (key === "=") return "=";
    if (key === "-") return { "": " -", " ": " -", "=": "=-" }[text] ?? text;
    if (key === "+") return reading.kind === "faces" && /\d$/.test(text) ? `${text}+` : text;
    if (!/^\d$/.test(key)) return text;
    if (reading.kind !== "faces" || reading.isOpen || text === "" || text.endsWith("+")) return text + key;
    const [next] = reading.missing;
    const makesNumber = next ? !isFace(Number(key), next) : key === "0";
    return reading.boxes.length === 1 && makesNumber ? text + key : `${text}+${key}`;
  };

  window.mayBegin = (dice, key) => isFace(Number(key), dice.pools[0].sides);
}
