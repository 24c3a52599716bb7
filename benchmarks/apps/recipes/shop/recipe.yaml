toolkit: none
single_page: false
install: "true"
serve: cd "$PROJECT" && exec "$PYTHON" -m demo --port "$PORT"
starts: [/]
sign_in:
  path: /sign-in
  user: demo@example.com
  user_field: input[type=email]
  button: button:text("Continue")
