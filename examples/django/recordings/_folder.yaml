autotestai: 1
fixtures: [accounts]
signed_in: sign-in.yaml::sign-in[admin]
