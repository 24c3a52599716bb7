toolkit: Lumino
single_page: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2026-12-26 jupyterlab==4.7.0
  # Without the first no code can be run, and the second is optional and slow to import.
  uv pip uninstall --python venv ipykernel rfc3987-syntax
  venv/bin/python "$RECIPE/seed.py"
serve: |
  unset "${!XDG_@}" "${!JUPYTER@}"  # so that settings and workspaces go to the home folder
  exec "$APP/venv/bin/jupyter-lab" --no-browser --allow-root --ip 127.0.0.1 --port "$PORT" \
    --ServerApp.port_retries=0 --ServerApp.root_dir="$STATE/files" --IdentityProvider.token= \
    --ServerApp.terminals_enabled=False --ServerApp.quit_button=False \
    --KernelSpecManager.allowed_kernelspecs=none --FileContentsManager.delete_to_trash=False \
    --LabApp.extension_manager=readonly \
    --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate
starts: [/lab, /lab/tree/data, /lab/tree/notes]
keep_out: >-
  .jp-Notebook, .jp-CodeConsole, .jp-Terminal,
  [data-command^="notebook:"], [data-command^="console:"], [data-command^="terminal:"],
  [data-command*="create-console"], [data-command*="create-new-notebook"], [data-command^="help:"],
  [data-command^="jupyterlab-translation:"], [data-command="filebrowser:open-url"],
  [data-command="filemenu:logout"], [data-command="filemenu:shutdown"],
  [data-command="apputils:activate-command-palette"]
chatter: /lab/api/workspaces/|/checkpoints
double_click: .jp-DirListing-itemText
