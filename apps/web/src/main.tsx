import { QueryClient, QueryClientProvider } from '@tanstack/preact-query';
import { options, render } from 'preact';
import { LocationProvider } from 'preact-iso/router';
import { isPassing } from './api/connection.js';
import { App } from './shell/app.js';

const RETRIES = 2;

// By default effects wait for a paint. Until then a query or mutation has its old options and a new page
// has not taken the focus, so that a quick user could act on one that is half changed.
options.requestAnimationFrame = queueMicrotask;

const cache = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (failures, error) => failures < RETRIES && isPassing(error),
      // The service is often on this machine, where it answers without a network.
      networkMode: 'always',
      refetchOnWindowFocus: false,
      // Its copies would lose a column called __proto__.
      structuralSharing: false,
    },
    mutations: { networkMode: 'always' },
  },
});

render(
  <QueryClientProvider client={cache}>
    <LocationProvider>
      <App />
    </LocationProvider>
  </QueryClientProvider>,
  document.body,
);
