export { binCategories, binNumbers, runProgram } from './scan';
export { explainRows, prepareEdges } from './shap';
export { findLeaves, packTree } from './walk';
