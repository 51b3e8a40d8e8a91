// A paste or a dropped file, anywhere on the page, opens the preview of what is in it.
"use strict";
{
  const byId = (id) => document.getElementById(id);
  const dialog = byId("import");
  const form = byId("import-form");

  function open() {
    if (!dialog.open) dialog.showModal();
    form.elements.text.focus();
  }

  function bring({ text = "", file }) {
    open();
    const files = new DataTransfer();
    if (file) files.items.add(file);
    form.elements.text.value = text;
    form.elements.file.files = files.files;
    form.elements[file ? "file" : "text"].dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Notes take any paste, and a text field one of a single line that is no calculator link.
  function isForField(target, text) {
    const isSource = /\n|boj\.drdplus\./.test(text.trim());
    return target.matches(".prose textarea") || (target.matches("input:not(.roll, [type=radio], [type=checkbox])") && !isSource);
  }

  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    // Copied cells come with a picture of themselves, so text is preferred to a file.
    const [file] = text ? [] : event.clipboardData.files;
    const isRoll = /^[\d\s+=-]*$/.test(text);
    if (!file && (dialog.open || isRoll || isForField(event.target, text))) return;
    event.preventDefault();
    bring({ text, file });
  });

  const isFile = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => isFile(event) && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!isFile(event)) return;
    event.preventDefault();
    bring({ file: event.dataTransfer.files[0] });
  });

  document.addEventListener("click", ({ target }) => target.closest("[data-import]") && open());

  // There is one source at a time: the text, or the file.
  form.addEventListener("input", ({ target }) => {
    const other = { text: "file", file: "text" }[target.name];
    if (other) form.elements[other].value = "";
    byId("import-file").textContent = form.elements.file.files[0]?.name ?? "";
    byId("import-alert").replaceChildren();
  });
  form.addEventListener("reset", () => byId("import-file").replaceChildren());

  // Enter in the text begins a line, so Ctrl+Enter is what takes the fighters.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("import-take")?.click();
  });

  form.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
    // The page's own alert would lie under the dialog.
    const problem = document.querySelector("#alert .problem p");
    if (xhr.status >= 400 && problem) {
      problem.className = "warning";
      byId("import-alert").replaceChildren(problem);
      byId("alert").replaceChildren();
    }
    if (xhr.status === 413) byId("import-preview").replaceChildren();
    if (elt !== form || xhr.status !== 200) return;
    form.reset();
    byId("import-preview").replaceChildren();
    dialog.close();
    if (byId("imported-rows")) htmx.trigger("#add-imported", "imported");
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { elt } }) => {
    if (elt.id === "add-imported") byId("imported").replaceChildren();
  });
}
