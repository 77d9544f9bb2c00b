type Attributes = Readonly<Record<string, string | number>>;

export const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

/** A string among the children becomes a text node, never markup. */
export function svgElement(
  document: Document,
  name: string,
  attributes: Attributes,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS(SVG_NAMESPACE, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

export interface Drawing {
  readonly element: SVGElement;
  readonly width: number;
  readonly height: number;
}

/** One drawing of several, from the top down. */
export function stack(document: Document, parts: readonly Drawing[], gap = 0): Drawing {
  const element = svgElement(document, 'g', {});
  let top = 0;
  for (const part of parts) {
    element.append(svgElement(document, 'g', { transform: `translate(0,${top})` }, part.element));
    top += part.height + gap;
  }
  return { element, width: Math.max(...parts.map((part) => part.width)), height: top - gap };
}
