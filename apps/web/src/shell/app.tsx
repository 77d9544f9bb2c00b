import type { VNode } from 'preact';
import { Route, Router, useLocation } from 'preact-iso/router';
import { useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import { onKeyRefused, storedKey } from '../api/connection.js';
import { TablePage } from '../datasets/table-page.js';
import { TablesPage } from '../datasets/tables-page.js';
import { JobPage } from '../jobs/job-page.js';
import { JobsPage } from '../jobs/jobs-page.js';
import { ModelPage } from '../models/model-page.js';
import { ModelsPage } from '../models/models-page.js';
import { TrainPage } from '../train/train-page.js';
import { Page } from '../ui/page.js';
import { Problem } from '../ui/states.js';
import { Tabs } from '../ui/tabs.js';
import { KeyPage } from './key-page.js';
import { ThemeSwitch } from './theme-switch.js';

function NotFound(): VNode {
  return (
    <Page title="Nothing is at this address">
      <a href="/">Go to your tables</a>
    </Page>
  );
}

function Pages(): VNode {
  const [crash] = useErrorBoundary() as [Error | undefined, unknown];
  if (crash) return <Problem error={crash} retry={() => location.reload()} />;
  return (
    <Router>
      <Route path="/" component={TablesPage} />
      <Route path="/tables/:id" component={TablePage} />
      <Route path="/tables/:id/train" component={TrainPage} />
      <Route path="/jobs" component={JobsPage} />
      <Route path="/jobs/:id" component={JobPage} />
      <Route path="/models" component={ModelsPage} />
      <Route path="/models/:id/:tab?" component={ModelPage} />
      <Route path="/key" component={KeyPage} />
      <Route default component={NotFound} />
    </Router>
  );
}

export function App(): VNode {
  const [, section, id = ''] = useLocation().path.split('/');
  const [locked, setLocked] = useState(false);
  useLayoutEffect(() => onKeyRefused(() => setLocked(true)), []);
  const tabs = [
    { href: '/', label: 'Tables', current: section === '' || section === 'tables' },
    { href: '/jobs', label: 'Jobs', current: section === 'jobs' },
    { href: '/models', label: 'Models', current: section === 'models' },
  ];
  return (
    <>
      <a class="button skip" href="#content">
        Skip to the content
      </a>
      <header class="masthead">
        <div>
          <a class="brand" href="/">
            <img src="/assets/icon.svg" alt="" width="26" height="26" />
            Coppice
          </a>
          <Tabs label="Sections" tabs={tabs} />
          <div class="row">
            <a class="button quiet" href="/docs" target="_blank">
              API
            </a>
            {storedKey() && (
              <a class="button quiet" href="/key">
                Key
              </a>
            )}
            <ThemeSwitch />
          </div>
        </div>
      </header>
      <main id="content" tabIndex={-1}>
        {/* The key gives each table, job and model a fresh state. */}
        {locked ? <KeyPage /> : <Pages key={`${section}/${id}`} />}
      </main>
    </>
  );
}
