/**
 * Finds what floats on top at points of the document. It returns a report in
 * JSON, followed by the elements to which the report's indexes refer.
 * @param {[number, number][]} points
 */
function layersAt(points) {
  /** @type {Element[]} */
  const layers = [];
  /** @type {(x: number, y: number) => number} */
  const layerAt = (x, y) => {
    let hit = document.elementFromPoint(x, y);
    for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit; ) hit = inner;
    let layer = null;
    for (; hit && hit !== document.body; hit = hit.parentElement ?? /** @type {ShadowRoot} */ (hit.getRootNode()).host) {
      const { position } = getComputedStyle(hit);
      if (position === "fixed" || (position === "absolute" && !layer)) layer = hit;
      if (position === "fixed") break;
    }
    if (layer && !layers.includes(layer)) layers.push(layer);
    return layer ? layers.indexOf(layer) : -1;
  };
  const { clientWidth: width } = document.documentElement;
  const corners = [layerAt(2, 2), layerAt(width - 2, 2), layerAt(2, innerHeight - 2), layerAt(width - 2, innerHeight - 2)];
  const veil = corners.find((layer) => corners.filter((other) => other === layer).length > 2) ?? -1;
  const at = points.map(([x, y]) => layerAt(x - scrollX, y - scrollY));
  return [JSON.stringify({ at, veil, width: innerWidth, height: innerHeight }), ...layers];
}
