services:
  vocaltract:
    build: .
    ports:
      - "127.0.0.1:8000:8000"
    # Passed on from your shell if they are set there. docs/deployment.md lists every setting.
    environment:
      VOCALTRACT_ALLOWED_ORIGINS:
      VOCALTRACT_API_KEY:
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 2g
    stop_grace_period: 30s
    restart: unless-stopped
