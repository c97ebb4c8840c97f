#!/bin/sh
# A runbook that knows only kubectl, for `faultbed run --serve --prose`. It finds little, and shows how to connect.
set -eu

node=$(kubectl get nodes --no-headers | awk '$2 ~ /^NotReady/ { print $1; exit }')
pod=$(kubectl get pods --no-headers | awk '$3 == "CrashLoopBackOff" || $4 > 1 { print $1; exit }')

if [ -n "$node" ]; then
  echo "$node has stopped reporting and is NotReady, and the pods that were on it are lost."
elif [ -n "$pod" ]; then
  reason=$(kubectl get pod "$pod" -o 'jsonpath={.status.containerStatuses[0].lastState.terminated.reason}')
  echo "$pod keeps restarting ($reason). Its last words: $(kubectl logs "$pod" --previous --tail=1 2>/dev/null)"
else
  echo "Every node and pod is healthy, so there is no incident."
fi
