# `npm run build` runs this from the root of the repository.
version: v2
clean: true
plugins:
  - local: [node, node_modules/ts-proto/protoc-gen-ts_proto]
    out: services/gateway/src/grpc/generated
    strategy: all
    opt:
      - outputServices=generic-definitions
      - importSuffix=.js
      - env=node
      # The names and the nulls of the shared schemas, so that answers are encoded as they come.
      - snakeToCamel=false
      - useNullAsOptional=true
      - useOptionals=all
      # Kept so that they can be refused.
      - unknownFields=true
      - outputJsonMethods=false
      - outputPartialMethods=false
      - exportCommonSymbols=false
      - comments=false
      - annotateFilesWithVersion=false
