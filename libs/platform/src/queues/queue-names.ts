export const QUEUE_NAMES = ['fit', 'quick-fit', 'report'] as const;
