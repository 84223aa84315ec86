# One image for every service. Build it from the repository's root: docker build -f deploy/Dockerfile -t vouch .
FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm run build
RUN VOUCH_MODEL_DIR=models node cli/bin/vouch.js models
RUN npm prune --omit=dev --ignore-scripts
# The model runtime comes with 220 MB of binaries for other systems.
RUN rm -r node_modules/onnxruntime-node/bin/*/darwin node_modules/onnxruntime-node/bin/*/win32

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/models models
COPY --from=build /app/cli/bin cli/bin
COPY --from=build /app/dist dist
ENV NODE_ENV=production VOUCH_HOST=0.0.0.0 VOUCH_MODEL_DIR=/app/models
USER 1000:1000
EXPOSE 7700 7701
ENTRYPOINT ["node", "cli/bin/vouch.js"]
CMD ["--help"]
