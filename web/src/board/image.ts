const SIDE_PX = 1400;

// The properties that the boards' style sheets set. An image cannot see style sheets, so they become attributes.
const PAINT =
  `fill fill-opacity stroke stroke-width stroke-opacity stroke-linecap stroke-linejoin stroke-dasharray opacity
  paint-order display font-family font-size font-weight text-anchor dominant-baseline`.split(/\s+/);

function dataAddress(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(blob);
  });
}

/** Draws one layer, with its styles and its typeface inside it. */
async function picture(layer: SVGSVGElement, fontRule: string): Promise<HTMLImageElement> {
  const copy = layer.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("*");
  layer.querySelectorAll("*").forEach((part, i) => {
    const style = getComputedStyle(part);
    copies[i]?.removeAttribute("style");
    for (const name of PAINT) copies[i]?.setAttribute(name, style.getPropertyValue(name));
  });
  for (const transient of copy.querySelectorAll(".effects, .ghost, .marks")) transient.remove();
  for (const side of ["width", "height"]) copy.setAttribute(side, String(SIDE_PX));
  copy.appendChild(document.createElementNS(copy.namespaceURI, "style")).textContent = fontRule;
  const text = new XMLSerializer().serializeToString(copy);
  const image = new Image();
  image.src = await dataAddress(new Blob([text], { type: "image/svg+xml" }));
  await image.decode();
  return image;
}

/** The board on the page, with its arrows, as a PNG. */
export async function boardImage(): Promise<Blob> {
  const response = await fetch("/assets/outfit-latin-wght-normal.woff2");
  const font = await dataAddress(await response.blob());
  const fontRule = `@font-face{font-family:Outfit;font-weight:100 900;src:url(${font})}`;
  const canvas = new OffscreenCanvas(SIDE_PX, SIDE_PX);
  for (const layer of document.querySelectorAll<SVGSVGElement>(".stage > .board > svg, .stage > svg")) {
    canvas.getContext("2d")?.drawImage(await picture(layer, fontRule), 0, 0);
  }
  return canvas.convertToBlob();
}
