export const QUEUE_NAMES = ['coordinate', 'fit', 'quick-fit', 'report'] as const;
