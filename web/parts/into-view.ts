/** For the eye and for a screen reader alike. The element needs a `tabIndex`. */
export function bringIntoView(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
  element?.scrollIntoView();
}
