// The entry point `coppice`. Importing it starts nothing.
export * from '#client/index.js';
export { InputError } from '#engine/table/input-error.js';
export { loadModel, type LoadedModel, type ModelSource } from './load-model.js';
