-- Compressing chunks would make an upload several times slower, and saves little on floats.
ALTER TABLE "blob_chunks" ALTER COLUMN "bytes" SET STORAGE EXTERNAL;

INSERT INTO "workspaces" ("id") VALUES ('default');
