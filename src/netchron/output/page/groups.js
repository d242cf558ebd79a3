// The groups, such as papers: their list, and one of them in the panel.

const GROUP_ROWS = 100, NAMED_MEMBERS = 4;
const { groups } = histories;
const groupButton = (group) => opener(() => showGroup(group), make("bdi", { className: "name" }, groups.names[group]));
const groupsOf = (edge) => groups?.edges.flatMap((edges, group) => (edges.includes(edge) ? [group] : [])) ?? [];

function showGroup(group) {
  const row = read(groups, group), members = groups.members[group], size = groups.sizes[group];
  const memberRow = (node) => {
    const first = read(histories.nodes, node);
    return tableRow(nodeButton(node), whenCell(first), bar(first));
  };
  fillPanel({
    name: groups.names[group],
    story: keepDates([groups.details[group] && `“${groups.details[group]}”`, whenSentence("took place", row), doubtSentence(row)].filter(Boolean).join(" ")),
    heading: "Member",
    rows: members.slice(0, LISTED).map(memberRow),
    note: `It has ${counted(size, "member")}. The table says when each first appeared${members.length < size ? ", if it has an edge in this page" : ""}.`,
  });
  plotDistribution(groups, group, []);
  mark(members, groups.edges[group]);
}

function groupRow(group) {
  const row = read(groups, group), named = groups.members[group].slice(0, NAMED_MEMBERS), rest = groups.sizes[group] - named.length;
  const members = named.map((node) => names[node]).join("; ") + (!rest ? "" : named.length ? ` and ${commas(rest)} more` : counted(rest, "member"));
  const details = make("small", { className: "name details" }, groups.details[group] ?? "");
  return tableRow([groupButton(group), details], make("small", { className: "name" }, members), whenCell(row), bar(row));
}

if (groups) {
  let texts = null;
  const field = byId("group-search"), undatedOnly = byId("undated-only");
  field.oninput = undatedOnly.onchange = () => {
    const words = fold(field.value).split(/\s+/).filter(Boolean);
    if (words.length) {
      texts ??= groups.names.map((name, group) => (
        fold([name, groups.details[group], ...groups.members[group].map((node) => names[node])].join(" "))
      ));
    }
    const found = [...groups.names.keys()]
      .filter((group) => !(undatedOnly.checked && groups.dated[group]) && words.every((word) => texts[group].includes(word)));
    fillTable(byId("group-rows"), found.slice(0, GROUP_ROWS).map(groupRow));
    const held = groups.names.length < groups.total ? ` To stay small, the page holds only ${commas(groups.names.length)} groups, the undated ones first.` : "";
    byId("group-note").textContent = `Found: ${commas(found.length)}.${found.length > GROUP_ROWS ? ` The oldest ${GROUP_ROWS} are listed.` : ""}${held}`;
  };
  field.oninput();
}
