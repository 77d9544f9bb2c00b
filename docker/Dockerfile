# From the repository's root: docker build -f docker/Dockerfile -t coppice .
FROM node:24-slim AS build
WORKDIR /app
COPY . .
RUN node scripts/setup.mjs
RUN npm ci --omit=dev --omit=optional --ignore-scripts

FROM node:24-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/prisma/migrations prisma/migrations
COPY --from=build /app/dist dist
RUN chmod +x dist/apps/cli/src/main.js && ln -s /app/dist/apps/cli/src/main.js /usr/local/bin/coppice
USER node
ENV NODE_ENV=production HOST=0.0.0.0
# Makes glibc give large freed buffers back to the system.
ENV MALLOC_MMAP_THRESHOLD_=1000000 MALLOC_TRIM_THRESHOLD_=2000000
EXPOSE 3000
ENTRYPOINT ["coppice"]
CMD ["api"]
