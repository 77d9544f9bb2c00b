import type { Chart } from '#charts/chart.js';
import { curvesCharts } from '#charts/curves.js';
import { evaluationCharts } from '#charts/evaluation/evaluation.js';
import { formatCount, formatNumber, formatPercent, spoken } from '#charts/format.js';
import { permutationChart } from '#charts/importance.js';
import type { Model } from '#contracts/models.js';
import type { Evaluation } from '#engine/explain/schemas/evaluation.js';
import type { Importance } from '#engine/explain/schemas/reports.js';
import type { VNode } from 'preact';
import { useJob } from '../api/jobs.js';
import { useCurves, useEvaluation, useImportance, type Measured } from '../api/models.js';
import { Params } from '../jobs/parts.js';
import { Card } from '../ui/card.js';
import { Facts } from '../ui/facts.js';
import { Report } from '../ui/report.js';
import { Loading, Outdated } from '../ui/states.js';
import { Standing } from './standing.js';
import { TableChoice, useMeasured } from './table-choice.js';

const LEADING_COLUMNS = 10;

const drawImportance = (report: Importance): Chart => permutationChart(report, LEADING_COLUMNS);
const drawEvaluation = (report: Evaluation): Chart[] => Object.values(evaluationCharts(report));

function Curves(measured: Measured): VNode {
  return <Report title="As trees are added" query={useCurves(measured)} draw={curvesCharts} />;
}

function Charts({ model }: { model: Model }): VNode {
  const measured = useMeasured(model);
  const evaluation = useEvaluation(measured);
  const { data } = evaluation;
  return (
    <>
      <div class="grid">
        <Report title="Which columns matter" query={useImportance(measured)} draw={drawImportance} />
        <Report title="How it errs" query={evaluation} draw={drawEvaluation} />
        {model.reports.includes('curves') && <Curves {...measured} />}
      </div>
      {data && (
        <Outdated when={evaluation.isPlaceholderData}>
          <Card title="All its scores" note={`Over ${formatCount(data.rows, 'row')} together.`}>
            <Facts
              facts={Object.entries(data.metrics).map(([name, score]) => [spoken(name), formatNumber(score)])}
            />
          </Card>
        </Outdated>
      )}
    </>
  );
}

function Makeup({ model }: { model: Model }): VNode {
  const shares = new Map<string, number>();
  for (const { algorithm, weight } of model.members)
    shares.set(algorithm, (shares.get(algorithm) ?? 0) + weight);
  const blend = [...shares].map(([algorithm, share]) => `${spoken(algorithm)} ${formatPercent(share)}`);
  return (
    <Card title="What it is made of">
      <Facts
        facts={[
          ['Blend', shares.size > 1 && blend.join(', ')],
          ['Settings', Object.keys(model.params).length > 0 && <Params params={model.params} />],
          ['Trees', formatNumber(model.treeCount)],
          ['Nodes', formatNumber(model.nodeCount)],
          ['Class to find', model.positiveClass],
          ['Threshold', model.threshold !== undefined && formatNumber(model.threshold)],
          ['Probabilities', model.calibrated && 'Calibrated'],
        ]}
      />
    </Card>
  );
}

export function OverviewTab({ model }: { model: Model }): VNode {
  // A model outlives its job, so a job that cannot be loaded is no error here.
  const job = useJob(model.jobId);
  const { datasetId } = useMeasured(model);
  return (
    <>
      {job.isLoading && <Loading />}
      {job.data && <Standing model={model} job={job.data} />}
      <div class="row">
        <TableChoice model={model} />
      </div>
      {(datasetId ?? model.datasetId) && <Charts model={model} />}
      <Makeup model={model} />
    </>
  );
}
