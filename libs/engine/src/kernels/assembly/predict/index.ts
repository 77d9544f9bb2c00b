export { binCategories, binNumbers, runProgram } from './scan';
export { explainRows, prepareEdges } from './shap';
export { enterRow } from './variant-sets';
export * from './variants';
export { findLeaves, packTree, setCodes } from './walk';
