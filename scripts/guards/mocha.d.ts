// Mocha ships no types. This is the part that tests.ts uses.
declare module "mocha" {
  interface Test {
    body: string;
    file?: string;
    fullTitle(): string;
  }

  interface Runner {
    on(event: "pass" | "fail", listener: (test: Test, error: Error) => void): this;
  }

  export default class Mocha {
    static reporters: { Base: unknown };
    suite: { eachTest(visit: (test: Test) => void): void };
    constructor(options: { bail: boolean; timeout: number; reporter: unknown });
    addFile(file: string): this;
    cleanReferencesAfterRun(clean: boolean): this;
    grep(titles: RegExp): this;
    loadFilesAsync(): Promise<void>;
    run(done: (failures: number) => void): Runner;
  }
}
