/** The menu of sections closes once it has been used, or left. */
export function startContents() {
  const menu = /** @type {HTMLDetailsElement | null} */ (document.querySelector(".contents details"));
  if (!menu) return;
  addEventListener("click", ({ target }) => {
    if (!menu.querySelector("summary")?.contains(/** @type {Node} */ (target))) menu.open = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus({ preventScroll: true });
  });
}
