import { QueryClient, QueryClientProvider } from '@tanstack/preact-query';
import { render } from 'preact';
import { LocationProvider } from 'preact-iso/router';
import { isPassing } from './api/connection.js';
import { App } from './shell/app.js';

const RETRIES = 2;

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
