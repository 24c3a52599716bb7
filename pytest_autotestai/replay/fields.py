"""Scripts that tell the state of a field, for waiting on it and for saying what it was."""

VALUE = """(field) => {
  if (field.localName === "select") return Array.from(field.selectedOptions, (one) => one.label).join(", ");
  return typeof field.value === "string" && field.localName !== "li" ? field.value : field.innerText;
}"""

# Typed text is compared exactly. Text that the browser lays out is compared with whitespace collapsed.
HAS_VALUE = f"""(field, wanted) => {{
  const tidy = (text) => field.matches("input, textarea") ? text : text.replace(/\\s+/g, " ").trim();
  return tidy(({VALUE})(field)) === tidy(wanted);
}}"""

IS_MASKED = "(field) => field.type === 'password'"

HAS_FOCUS = "(element) => element.contains(element.getRootNode().activeElement)"

# A label stands for its box. Anything that is neither has no state, and so is never "unchecked".
IS_CHECKED_AS = """(element, checked) => {
  const box = element.matches("input, [aria-checked]") ? element : element.closest("label")?.control;
  if (["checkbox", "radio"].includes(box?.type)) return box.checked === checked;
  return box?.getAttribute("aria-checked") === String(checked);
}"""
