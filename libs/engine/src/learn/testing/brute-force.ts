const sum = (rows, term) => rows.reduce((total, row) => total + term(row), 0);

/** Weight × impurity of some rows, straight from the definitions. */
export function impurityMass(criterion, rows, targets, weights) {
  const weight = sum(rows, (row) => weights[row]);
  const mean = sum(rows, (row) => weights[row] * targets[row]) / weight;
  const shares = [...new Set(rows.map((row) => targets[row]))].map((label) =>
    criterion === 'gini' || criterion === 'entropy'
      ? sum(rows, (row) => (targets[row] === label ? weights[row] : 0)) / weight
      : 0,
  );
  switch (criterion) {
    case 'gini':
      return weight * sum(shares, (share) => share * (1 - share));
    case 'entropy':
      return -weight * sum(shares, (share) => share * Math.log2(share));
    case 'poisson':
      return mean > 0
        ? sum(rows, (row) =>
            targets[row] > 0 ? weights[row] * targets[row] * Math.log(targets[row] / mean) : 0,
          )
        : Infinity;
    case 'absolute_error':
      return Math.min(
        ...rows.map((center) => sum(rows, (row) => weights[row] * Math.abs(targets[row] - targets[center]))),
      );
    default:
      return sum(rows, (row) => weights[row] * (targets[row] - mean) ** 2);
  }
}

/** Every way to part the rows by one column, as [left, right]. */
export function everySplit(column, rows) {
  const values = column.codes ?? column;
  const distinct = [...new Set<number>(rows.map((row) => values[row]))];
  const rules = column.codes
    ? Array.from(
        { length: 2 ** distinct.length },
        (_, subset) => (value) => (subset >> distinct.findIndex((level) => Object.is(level, value))) & 1,
      )
    : distinct.flatMap((limit) => [(value) => value <= limit, (value) => !(value > limit)]);
  return rules
    .map((isLeft) => [rows.filter((row) => isLeft(values[row])), rows.filter((row) => !isLeft(values[row]))])
    .filter((sides) => sides.every((side) => side.length > 0));
}
