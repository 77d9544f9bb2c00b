import { formatCount, spoken } from '#charts/format.js';
import type { Model } from '#contracts/models.js';
import type { VNode } from 'preact';
import { deleteModel, useModel } from '../api/models.js';
import { DeleteButton } from '../ui/delete-button.js';
import { Page } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { Tabs } from '../ui/tabs.js';
import { Moment } from '../ui/time.js';
import { ColumnsTab } from './columns-tab.js';
import { DownloadTab } from './download/download-tab.js';
import { modelTitle } from './models-page.js';
import { OverviewTab } from './overview-tab.js';
import { PredictTab } from './predict/predict-tab.js';
import { TreesTab } from './trees/trees-tab.js';

const TABS = [
  { path: '', label: 'Overview', View: OverviewTab },
  { path: 'columns', label: 'Columns', View: ColumnsTab },
  { path: 'trees', label: 'Trees', View: TreesTab },
  { path: 'predict', label: 'Predict', View: PredictTab },
  { path: 'download', label: 'Download', View: DownloadTab },
];

function ModelView({ model, path }: { model: Model; path?: string }): VNode {
  const tabs = TABS.filter((tab) => tab.path !== 'trees' || model.treeCount > 0);
  const current = tabs.find((tab) => tab.path === path) ?? tabs[0];
  const note = (
    <>
      {spoken(model.algorithm)} on {formatCount(model.inputs.length, 'column')}, made{' '}
      <Moment at={model.createdAt} />
    </>
  );
  const actions = (
    <>
      <DeleteButton
        noun="model"
        consequence="Programs that ask it for predictions will get an error. Downloaded copies keep working."
        remove={() => deleteModel(model.id)}
        then="/models"
      />
      {model.jobId && (
        <a class="button" href={`/jobs/${model.jobId}`}>
          See its job
        </a>
      )}
    </>
  );
  return (
    <Page title={modelTitle(model)} note={note} actions={actions}>
      <Tabs
        label="Views of the model"
        tabs={tabs.map((tab) => ({
          href: `/models/${model.id}${tab.path && '/'}${tab.path}`,
          label: tab.label,
          current: tab === current,
        }))}
      />
      <current.View model={model} />
    </Page>
  );
}

export function ModelPage({ id, tab }: { id: string; tab?: string }): VNode {
  return <Loaded query={useModel(id)}>{(model) => <ModelView model={model} path={tab} />}</Loaded>;
}
