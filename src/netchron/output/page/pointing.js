// Find the node or the edge under the pointer.

const REACH = { mouse: 5, pen: 8, touch: 12 };

function nearest(things, gapOf, reach) {
  let best;
  for (const thing of things) {
    const gap = gapOf(thing);
    if (gap <= reach) [best, reach] = [thing, gap];
  }
  return best;
}

function nodeAt(point, reach) {
  // Large nodes lie on top, and come last.
  return nearest(scene.nodes, ({ node, degree }) => Math.max(0, distance(point, scene.points[node]) - radiusOf(degree)), reach)?.node;
}

function edgeAt([x, y], reach) {
  const gapOf = ({ ends }) => {
    const [[x0, y0], [x1, y1]] = ends.map((node) => scene.points[node]), dx = x1 - x0, dy = y1 - y0;
    const along = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy), 0, 1);
    return distance([x, y], [x0 + along * dx, y0 + along * dy]);
  };
  return histories.lists.drawn[nearest(scene.edges, gapOf, reach)?.edge];
}

function chooseAt(point, pointerType) {
  const reach = REACH[pointerType] ?? REACH.mouse, node = nodeAt(point, reach), edge = edgeAt(point, reach);
  if (node === undefined && edge === undefined) return;
  emptySearch();
  if (node === undefined) showEdge(edge);
  else showNode(node);
}

function hover(point) {
  const tip = byId("tip"), node = point && nodeAt(point, REACH.mouse);
  tip.hidden = node === undefined || node === null;
  if (tip.hidden) return;
  tip.textContent = shorten(names[node], 60);
  tip.style.cssText = `left: ${Math.min(point[0] + 12, view.width - tip.offsetWidth)}px; top: ${point[1] + 14}px`;
}
