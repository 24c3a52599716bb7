export DJANGO_SETTINGS_MODULE=core.settings.label_studio PYTHONPATH=$(echo "$APP"/venv/lib/*/site-packages/label_studio)
export COLLECT_ANALYTICS=false LATEST_VERSION_CHECK=false SENTRY_DSN= FRONTEND_SENTRY_DSN= SECRET_KEY=sample
