/** The service cannot start as it is set up. The message tells the operator what to change. */
export class SetupError extends Error {
  override readonly name: string = 'SetupError';
}
