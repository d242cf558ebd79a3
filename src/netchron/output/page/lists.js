// The lists of the oldest and the newest edges, and of the doubted dates.

for (const end of ["oldest", "newest"]) fillTable(byId(end), histories.lists[end].map(edgeRow));

// Where there are groups, the dates are theirs.
const [dated, doubted, toButton] = groups ? [groups, groups.doubted, groupButton] : [histories.edges, histories.lists.doubted, edgeButton];
if (doubted.length) {
  fillTable(byId("doubted"), doubted.map((row) => {
    const { time, apparent, doubt } = read(dated, row);
    return tableRow(toButton(row), keepDates(time), keepDates(apparent), percent(doubt));
  }));
}
