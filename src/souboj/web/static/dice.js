// The control for real dice: a box for each die, one key for each box, and the reading below them.
// The field itself lies unseen over the boxes, so it brings up a phone's keypad like any other.
"use strict";
{
  const MOST_BOXES = 30;
  const TARGET = "[type=radio][name^=target]";
  const words = document.getElementById("dice-words").dataset;
  const hasMouse = matchMedia("(pointer: fine)").matches;
  const questioned = new WeakMap(); // each field's text when the user was asked to confirm it
  let movedFrom = null; // the field that the cursor has just left because its roll was complete
  let focused = null;

  const diceOf = (field) => JSON.parse(field.dataset.dice);
  const read = (field) => readRoll(diceOf(field), field.value);
  const rollsIn = (area) => [...(area?.querySelectorAll("input.roll") ?? [])];
  const inSight = (form) => rollsIn(form).filter((field) => !field.closest("details:not([open])"));
  const neighbor = (field, step) => inSight(field.form)[inSight(field.form).indexOf(field) + step];
  const toEnd = (field) => field.setSelectionRange(field.value.length, field.value.length);

  // Why a roll needs confirming, if it does. One number for two dice may be their sum, but when
  // other rolls are typed too, it is as likely that a die was forgotten.
  function doubtOf(field, reading) {
    if (!reading.isLone || diceOf(field).mayStop) return reading.doubt;
    const isAmongOthers = rollsIn(field.form).some((other) => other !== field && other.value);
    return isAmongOthers || reading.sum === 1 ? "lone" : null;
  }

  function wording(field, reading) {
    const { constant } = diceOf(field);
    const added = constant ? ` ${constant < 0 ? "−" : "+"} ${Math.abs(constant)} = ${reading.sum + constant}` : "";
    const sum = `${words.sum} ${reading.sum}${added}`.replace("-", "−");
    if (reading.kind === "total") return words.total;
    if (reading.kind === "sum") return reading.sum === null ? words.sum : sum;
    if (reading.isLone) return `${sum}, ${words.orNext}`;
    const isEvident = reading.boxes.length === 1 && !constant && Number(field.value) === reading.sum;
    return reading.boxes.length && !reading.missing.length && !isEvident ? sum : "";
  }

  function draw(field) {
    const reading = read(field);
    const doubt = doubtOf(field, reading);
    const isQuestioned = doubt && questioned.get(field) === field.value;
    field.setCustomValidity(words[reading.problem || (!isQuestioned && doubt)] ?? "");

    const box = (text, kind) => Object.assign(document.createElement("i"), { textContent: text, className: kind });
    const sign = { sum: "Σ ", total: "= " }[reading.kind] ?? "";
    const boxes = reading.boxes.map((text) => box(sign + text, reading.kind));
    boxes.push(...reading.missing.slice(0, MOST_BOXES).map(() => box("", "empty")));
    field.parentNode.querySelector(".faces").replaceChildren(...boxes);

    // A die that has not been typed yet is shown as a problem only after Enter.
    const isLoud = reading.problem && (reading.problem !== "next" || questioned.get(field) === field.value);
    const warning = isLoud ? reading.problem : (isQuestioned || doubt === "unlikely") && doubt;
    const line = field.parentNode.querySelector(".reading");
    line.textContent = warning ? words[warning] : wording(field, reading);
    line.classList.toggle("loud", Boolean(warning));
  }

  function write(field, text) {
    field.value = text;
    keepDraft(field);
    rollsIn(field.form).forEach(draw);
  }

  // Typing replaces a finished roll, and goes on with an unfinished one.
  function enter(field) {
    field?.focus();
    if (!field) return;
    const { missing, problem, sum } = read(field);
    if (missing.length || (problem === "next" && !sum)) toEnd(field);
    else field.select();
  }

  const firstEmpty = (form) => inSight(form).find((field) => !field.value) ?? inSight(form)[0];

  // Digits choose a target until one is chosen, and from then on they are dice.
  function wantsDice(form) {
    const target = form?.querySelector(TARGET);
    return rollsIn(form).length > 0 && (!target || isDrafted(target) || rollsIn(form).some(({ value }) => value));
  }

  const goOn = (form) => wantsDice(form) && enter(firstEmpty(form));

  function type(field, before, key) {
    const previous = movedFrom && neighbor(movedFrom, 1) === field && before === "" ? movedFrom : null;
    movedFrom = null;
    // The 0 of a 10, or a plus, still belongs to the roll that seemed finished.
    if (previous && (key === "+" || (key === "0" && !mayBegin(diceOf(field), key)))) {
      write(field, "");
      enter(previous);
      [field, before] = [previous, previous.value];
    }
    write(field, withKey(diceOf(field), before, key));
    toEnd(field);
    if (read(field).isWhole && !read(field).problem && !read(field).doubt && !field.value.endsWith("+") && neighbor(field, 1)) {
      enter(neighbor(field, 1));
      movedFrom = field;
    }
  }

  document.addEventListener("input", ({ target: field, inputType, data }) => {
    if (!field.matches("input.roll")) return;
    if (inputType?.startsWith("insert") && data?.length === 1 && field.value.endsWith(data)) {
      type(field, field.value.slice(0, -1), data.replace(/[–−]/, "-"));
    } else {
      movedFrom = null;
      write(field, field.value.replace(/\+$/, "").replace(/(?!^)\s/g, ""));
    }
  });

  // Leaving a roll of several dice after one number marks that number as their sum.
  const settle = (field) => read(field).isLone && !diceOf(field).mayStop && write(field, ` ${read(field).sum}`);

  document.addEventListener("keydown", (event) => {
    const { target: field, key } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    // A digit typed on a drop-down list or a checkbox goes to the first empty roll.
    const isIdle = field.matches("select") || (field.type === "checkbox" && wantsDice(field.form));
    if (isIdle && digitOf(event) && firstEmpty(field.form)) {
      enter(firstEmpty(field.form));
      document.execCommand("insertText", false, digitOf(event));
      return event.preventDefault();
    }
    if (!field.matches("input.roll")) return;
    const isSeparator = key === " " || (key === "Tab" && !event.shiftKey);
    const { missing } = read(field);
    if (isSeparator && movedFrom && neighbor(movedFrom, 1) === field) {
      movedFrom = null; // the cursor has moved on already, so this must not skip a roll
    } else if (key === " " && missing.length && /\d$/.test(field.value) && !diceOf(field).mayStop) {
      write(field, `${field.value}+`); // between two dice
    } else if (isSeparator) {
      settle(field);
      if (key === "Tab") return;
      enter(neighbor(field, 1));
    } else if (key.toLowerCase() === "s") {
      write(field, " ");
    } else if (key === "Backspace" && field.value === "" && neighbor(field, -1)) {
      enter(neighbor(field, -1));
      toEnd(neighbor(field, -1));
    } else if (key === "ArrowLeft" || key === "ArrowRight") {
      enter(neighbor(field, key === "ArrowLeft" ? -1 : 1));
    } else if (key !== "Home") {
      return;
    }
    event.preventDefault();
  });

  document.addEventListener("focusin", ({ target }) => {
    focused = target.matches("input.roll") ? { field: target, form: target.form } : null;
    if (focused) enter(target);
  });

  document.addEventListener("click", ({ target, isTrusted, detail: clicks }) => {
    if (target.matches("input.roll")) enter(target);
    if (target.matches(".throw .mode")) {
      const field = target.parentNode.querySelector("input.roll");
      write(field, { " ": "=", "=": "" }[field.value[0]] ?? " ");
      enter(field);
    }
    if (!hasMouse || !target.matches("[type=radio], [type=checkbox]")) return;
    const isMovingAmongThem = isTrusted && !clicks; // by the arrows or Space
    if (target.matches(TARGET)) keepDraft(target); // a preselected target fires no input event
    if (target.matches(TARGET) && !isMovingAmongThem) enter(rollsIn(target.form)[0]);
    else if (clicks) goOn(target.form);
  });

  // A phone's own keys for the faces. No field gets the focus, so no keyboard covers the form.
  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-pips]")) return;
    const [fields, { pips }] = [inSight(target.form), target.dataset];
    const wantsMore = ({ missing, isOpen, problem }) => missing.length || isOpen || problem === "next";
    const field = pips ? fields.find((one) => wantsMore(read(one))) : fields.findLast(({ value }) => value);
    const withoutLast = (text) => text.replace(/\+?\d*$/, "").replace(/^[ =-]+$/, "");
    if (field) write(field, pips ? withKey(diceOf(field), field.value, pips) : withoutLast(field.value));
  });

  document.addEventListener("change", ({ target }) => {
    if (hasMouse && target.matches("select:hover")) goOn(target.form);
  });

  // The first Enter asks to confirm a doubtful roll, and the second accepts it.
  document.addEventListener(
    "invalid",
    ({ target: field }) => {
      if (!field.matches("input.roll")) return;
      questioned.set(field, field.value);
      setTimeout(draw, 0, field);
    },
    { capture: true },
  );

  // The server reads one number as the sum, so a single die is sent halved or multiplied already.
  document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
    const fields = elt.matches("form") ? rollsIn(elt) : [];
    fields.forEach((field) => formData.delete(field.name));
    for (const field of fields) {
      const { kind, boxes, missing, sum } = read(field);
      const isOneFace = kind === "faces" && boxes.length === 1 && !missing.length;
      formData.append(field.name, isOneFace ? sum : field.value.replace(/\+$/, ""));
    }
  });

  function drawAll() {
    rollsIn(document).forEach(draw);
    if (focused && !focused.field.isConnected && focused.form.isConnected) enter(firstEmpty(focused.form));
  }

  document.addEventListener("htmx:afterSwap", drawAll);
  document.addEventListener("reset", () => setTimeout(drawAll));
  drawAll();
}
