import { move, transferableSymbol, valueSymbol } from 'piscina';
import { Moved } from './moved.js';
import { packError, type ThreadCall, type ThreadReply } from './thread-messages.js';

type Tasks = Record<string, (input: unknown) => unknown>;

export default async function runTask({ moduleUrl, name, input }: ThreadCall): Promise<ThreadReply> {
  try {
    const tasks = (await import(moduleUrl)) as Tasks;
    const result = await tasks[name](input);
    if (!(result instanceof Moved)) return { value: result };
    const reply = { [transferableSymbol]: result.buffers, [valueSymbol]: { value: result.value as unknown } };
    return move(reply) as unknown as ThreadReply;
  } catch (error) {
    return { error: packError(error) };
  }
}
