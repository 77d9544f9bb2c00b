-- Compressing chunks would make an upload several times slower, and saves little on floats.
ALTER TABLE "blob_chunks" ALTER COLUMN "bytes" SET STORAGE EXTERNAL;
ALTER TABLE "scratch" ALTER COLUMN "predictions" SET STORAGE EXTERNAL, ALTER COLUMN "fitted" SET STORAGE EXTERNAL;

INSERT INTO "workspaces" ("id") VALUES ('default');
