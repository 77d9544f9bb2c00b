import type { Http } from './http.js';

export interface Route {
  method: string;
  /** As the OpenAPI document writes it, such as `/v1/jobs/{id}`. */
  path: string;
  operation: any;
}

/** Every operation of the OpenAPI document, so that a new route is tested without being listed. */
export async function routesOf(http: Http): Promise<Route[]> {
  const { paths } = (await http.get('/openapi.json')).body;
  return Object.entries<object>(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => ({
      method: method.toUpperCase(),
      path,
      operation,
    })),
  );
}
