import 'temml/dist/Temml-Local.css';
import temml from 'temml';

/** In ems, and in points. */
const LARGEST_SPACE: [number, number] = [10, 100];

/** Swaps TeX for MathML. TeX that is faulty, or that would link or load anything, stays as it was written. */
export function typeset(code: HTMLElement): void {
  const formula = document.createElement('span');
  formula.dataset.source = code.textContent;
  const displayMode = code.dataset.formula === 'display';
  // Only what can be focused can be scrolled by keyboard.
  if (displayMode) formula.tabIndex = 0;
  try {
    temml.render(code.textContent, formula, { displayMode, throwOnError: true, maxSize: LARGEST_SPACE });
  } catch {
    return;
  }
  code.replaceWith(formula);
}
