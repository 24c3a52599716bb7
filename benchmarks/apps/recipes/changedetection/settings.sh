# With every address allowed, no host name is looked up.
export ALLOW_IANA_RESTRICTED_ADDRESSES=true DISABLE_VERSION_CHECK=true NOTIFICATION_WORKERS=0
