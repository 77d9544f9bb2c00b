import { contributionsChart } from '#charts/contributions.js';
import { partialDependenceChart } from '#charts/dependence/partial-dependence.js';
import { importanceCharts } from '#charts/importance.js';
import type { Model } from '#contracts/models.js';
import type { VNode } from 'preact';
import { useContributions, useImportance, usePartialDependence } from '../api/models.js';
import { Checkbox, SelectField } from '../ui/fields.js';
import { Report } from '../ui/report.js';
import { Empty } from '../ui/states.js';
import { useUrlState } from '../ui/use-url-state.js';
import { TableChoice, useMeasured } from './table-choice.js';

const SINGLE_ROWS = 30;

/** `names` are the model's columns, the most important first. */
function Dependence({ model, names }: { model: Model; names: readonly string[] }): VNode {
  const [{ column = names[0], second = '', singles, class: label }, change] = useUrlState();
  const query = usePartialDependence({
    ...useMeasured(model),
    feature: second ? [column, second] : [column],
    individual: singles && !second ? SINGLE_ROWS : undefined,
    class: label,
  });
  return (
    <Report title={`How predictions depend on ${column}`} query={query} draw={partialDependenceChart}>
      <div class="row bottom">
        <SelectField
          label="Column"
          options={names}
          value={column}
          onChange={(column) => change({ column, second: column === second ? undefined : second })}
        />
        <SelectField
          label="Together with"
          blank="No other"
          options={names.filter((name) => name !== column)}
          value={second}
          onChange={(second) => change({ column, second })}
        />
        {!second && (
          <Checkbox
            label="Show single rows' own curves"
            checked={Boolean(singles)}
            onChange={(shown) => change({ singles: shown ? 1 : undefined })}
          />
        )}
      </div>
    </Report>
  );
}

function Charts({ model }: { model: Model }): VNode {
  const [{ class: label }] = useUrlState();
  const measured = useMeasured(model);
  const importance = useImportance(measured);
  const contributions = useContributions({ ...measured, class: label });
  const names = (importance.data?.features ?? model.inputs).map(({ name }) => name);
  return (
    <>
      {!importance.isPending && names.length > 0 && <Dependence model={model} names={names} />}
      <Report title="How each column moves predictions" query={contributions} draw={contributionsChart} />
      <div class="grid">
        <Report title="Which columns matter" query={importance} draw={importanceCharts} />
      </div>
    </>
  );
}

export function ColumnsTab({ model }: { model: Model }): VNode {
  const [{ class: label = '', table }, change] = useUrlState();
  return (
    <>
      <div class="row">
        <TableChoice model={model} />
        {model.classes.length > 0 && (
          <SelectField
            label="Class to explain"
            blank="Automatic"
            options={model.classes.map(String)}
            value={label}
            onChange={(label) => change({ class: label })}
          />
        )}
      </div>
      {(table ?? model.datasetId) ? (
        <Charts model={model} />
      ) : (
        <Empty title="These charts need rows">Choose a table that has this model's columns.</Empty>
      )}
    </>
  );
}
