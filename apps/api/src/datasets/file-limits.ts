import { Injectable } from '@nestjs/common';
import { DEFAULT_LIMITS, LIMIT_SETTINGS, type Limits, MEGABYTE } from '#ingest/limits.js';
import { Environment } from '#platform/settings/environment.js';
import { Settings } from '#platform/settings/settings.js';

/** The limits on any file that is uploaded or sent for prediction. docs/files.md describes them. */
@Injectable()
export class FileLimits extends Environment {
  readonly limits: Limits;

  constructor(settings: Settings) {
    super(settings.variables);
    const count = (name: keyof Limits): number => this.integer(LIMIT_SETTINGS[name], DEFAULT_LIMITS[name]);
    this.limits = {
      bytes: settings.maxUploadBytes,
      workbookBytes: this.megabytes(LIMIT_SETTINGS.workbookBytes, DEFAULT_LIMITS.workbookBytes / MEGABYTE),
      rows: count('rows'),
      columns: count('columns'),
      cells: count('cells'),
      cellLength: count('cellLength'),
    };
  }
}
