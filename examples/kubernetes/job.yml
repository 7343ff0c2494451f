# Runs one playbook in three slices, one in each pod. It expects:
#   the claim `project`   site.yml, its roles and `inventory`
#   the claim `events`    writable by all the pods at once
#   the secret `ssh`      id_ed25519 and known_hosts
# Afterwards, `understudy report /events/slice-*.jsonl` gives the recap of the whole.
apiVersion: batch/v1
kind: Job
metadata:
  name: understudy
spec:
  completionMode: Indexed
  completions: 3 # The N of --slice below.
  parallelism: 3
  # A slice that fails is not run again, and does not stop the others halfway.
  backoffLimitPerIndex: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
      containers:
        - name: understudy
          image: understudy:0.1.0 # Built from the Containerfile beside this file.
          workingDir: /project
          command:
            - sh
            - -c
            # Kubernetes counts from 0 and slices from 1. It also turns $$ into $.
            - |
              slice=$$((JOB_COMPLETION_INDEX + 1))
              exec understudy playbook -i inventory site.yml --slice "$slice/3" --events "$EVENTS/slice-$slice.jsonl"
          env:
            - {name: EVENTS, value: /events}
            - {name: ANSIBLE_PRIVATE_KEY_FILE, value: /ssh/id_ed25519}
            - {name: ANSIBLE_SSH_COMMON_ARGS, value: -o UserKnownHostsFile=/ssh/known_hosts}
          volumeMounts:
            - {name: project, mountPath: /project, readOnly: true}
            - {name: events, mountPath: /events}
            - {name: ssh, mountPath: /ssh, readOnly: true}
      volumes:
        - {name: project, persistentVolumeClaim: {claimName: project, readOnly: true}}
        - {name: events, persistentVolumeClaim: {claimName: events}}
        - {name: ssh, secret: {secretName: ssh, defaultMode: 0440}}
