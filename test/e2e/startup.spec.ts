import { useStack } from './harness/stack.js';
const stack = useStack();
test('x', async () => { expect((await stack.http.get('/health/ready')).body).toEqual({status:'ok'}); });
