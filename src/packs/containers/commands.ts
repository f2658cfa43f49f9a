import type { Commands, Tool } from "../tool.ts";

const containers: Tool = {
  role: "generic",
  reads: "DOCKER_ COMPOSE_",
  work: "-f= -H= --file= --context= --platform= --build-arg=",
  quiet: "-t= --tag= --progress=",
  verbs: {
    compose: { starts: "docker-compose" },
    build: { role: "build", idle: "--check" },
    "rm rmi": { as: "=", forcing: "-f" },
    "images top stats port history events": { role: "look" },
  },
};

export const commands: Commands = {
  tools: {
    "docker podman": containers,
    "docker-compose": { ...containers, as: "docker compose", verbs: { ...containers.verbs, config: { role: "look" } } },
    "kubectl helm terraform systemctl": {
      role: "generic",
      wordFlags: true,
      verbs: { "plan validate output template lint cat api-resources": { role: "look" } },
      work: "-n=",
      filters: "-target=",
      forcing: "--validate=false* -lock=false* --no-hooks --ignore-not-found",
    },
    "ansible-playbook": {
      role: "generic",
      work: "-i= -e= -u=",
      filters: "-t= -l= --tags= --limit=",
      idle: "-C --check --syntax-check --list-*",
    },
  },
  runners: "ansible-playbook",
  clients: {
    "docker podman": {
      work: "build buildx:build buildx:bake pull push run exec start compose:up compose:build compose:pull compose:start",
      values: "-f -p -H -c --file --project-name --profile --env-file --context",
      prompts: "-i -it -ti --interactive",
    },
    "docker-compose": { work: "up build pull start", values: "-f -p --file --project-name --profile --env-file" },
    "terraform tofu": { work: "init validate plan apply import test" },
    kubectl: { work: "apply create rollout wait", values: "-n --namespace --context --kubeconfig" },
    helm: { work: "install upgrade lint dependency", values: "-n --namespace --kube-context" },
  },
  flagVariables: {
    "TF_CLI_ARGS TF_CLI_ARGS_apply": "terraform apply",
  },
  sources: "Dockerfile Containerfile .dockerignore",
  projectDefined: "docker compose, docker build",
};
