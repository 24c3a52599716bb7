autotestai: 1
cases:
  - id: sign-in
    title: Sign in
    status: approved
    examples:
      admin: {user: admin, password: AUTOTESTAI_PASSWORD}
      agent: {user: agent, password: AUTOTESTAI_PASSWORD_AGENT}
    steps:
      - fill: "Username:"
        value: admin
        example: user
      - fill: "Password:"
        secret: AUTOTESTAI_PASSWORD
        example: password
      - click: Log in
      - expect: {text: admin, within: {css: "#user-tools"}}
