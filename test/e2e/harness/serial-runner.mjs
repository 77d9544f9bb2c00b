import JestRunner from 'jest-runner';

/** Runs one file at a time: each starts a service that trains on every core. */
export default class SerialRunner extends JestRunner {
  isSerial = true;
}
