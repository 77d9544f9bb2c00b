/** Something that Coppice noticed or decided, in words for the user. */
export interface Finding {
  /** Stable, in snake_case, for programs. */
  code: string;
  message: string;
  column?: string;
}
