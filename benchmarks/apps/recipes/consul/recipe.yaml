toolkit: Ember
single_page: true
sealed: true
install: |
  command -v micromamba > /dev/null || {
    echo "Consul comes from conda-forge, which needs micromamba"
    exit 1
  }
  micromamba create --quiet --yes --prefix "$APP/conda" --override-channels --channel conda-forge consul=1.7.3
serve: |
  exec "$PYTHON" "$RECIPE/serve.py"
starts: [/ui/garden/kv, /ui/garden/intentions, /ui/garden/services, /ui/garden/kv/shop/, /ui/garden/nodes]
# The agent's own service and node show a port that differs from run to run. Access control is off.
keep_out: >-
  a[href$="/services/consul"], a[href$="/nodes/agent"], a[href*="/acls"], a[href$="/setting"], a[href$="/settings"],
  .CodeMirror, .copy-btn
