toolkit: Bootstrap and react-select
single_page: true
sealed: true
install: |
  uv venv --python "$PYTHON" venv
  uv pip install --python venv --exclude-newer 2027-01-02 dtale==3.22.0
serve: exec "$APP/venv/bin/python" "$RECIPE/server.py"
starts: [/dtale/main/1]
# The entries of the menu that open another tab, take code, load or export data, or ask for the newest version.
keep_out: >-
  li[data-testid=menu-item]:has(
  .ico-view-column, .fa-filter, .fa-object-group, .ico-bubble-chart, .ico-show-chart, .fa-project-diagram, .ico-apps,
  .ico-code, .fa-file, .ico-file-upload, .fa-info-circle, .fa-anchor), li:has(.fa-language)
