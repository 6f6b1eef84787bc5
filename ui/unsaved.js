// What has been typed into a form and not saved comes back whenever the form does. A form takes part
// by naming itself in `data-kept`. It is all in memory, since some of it is secret.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/**
 * By form, then by field: its text, or whether it is ticked.
 * @type {Map<string, Map<string, string | boolean>>}
 */
const typed = new Map();

/** @type {WeakSet<HTMLFormElement>} */
const restored = new WeakSet();

/** @param {string} form Its name in `data-kept`. */
export const isUnsaved = (form) => typed.has(form);

/** @param {HTMLFormElement | null} form */
export function forget(form) {
  typed.delete(form?.dataset.kept ?? "");
  form?.removeAttribute("data-unsaved");
}

/** @param {Event} event */
function keep({ target }) {
  const field = /** @type {Field} */ (target);
  const { form, name, type, value } = field;
  field.removeAttribute("aria-invalid");
  if (!form?.dataset.kept || !name) return;
  const fields = typed.get(form.dataset.kept) ?? new Map();
  fields.set(name, type === "checkbox" && "checked" in field ? field.checked : value);
  typed.set(form.dataset.kept, fields);
  form.toggleAttribute("data-unsaved", true);
}

/** @param {HTMLFormElement} form */
function restore(form) {
  for (const [name, value] of typed.get(form.dataset.kept ?? "") ?? []) {
    const field = form.elements.namedItem(name);
    if (!field) continue;
    Object.assign(field, typeof value === "boolean" ? { checked: value } : { value });
    if (field instanceof Element) field.dispatchEvent(new Event("restored", { bubbles: true }));
    form.toggleAttribute("data-unsaved", true);
  }
}

for (const event of ["input", "change", "chosen"]) addEventListener(event, keep);
addEventListener("drawn", () => {
  for (const form of document.forms) {
    if (!restored.has(form)) restore(form);
    restored.add(form);
  }
});
