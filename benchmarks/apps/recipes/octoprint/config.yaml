accessControl: {autologinAs: demo, autologinLocal: true, autologinHeadsupAcknowledged: true}
plugins:
  _disabled: [achievements, announcements, backup, discovery, errortracking, eventmanager, health_check, logging,
              pluginmanager, softwareupdate, tracking, corewizard, classicwebcam, appkeys, file_check, firmware_check]
server:
  firstRun: false
  onlineCheck: {enabled: false}
  pluginBlacklist: {enabled: false}
  pythonEolCheck: {enabled: false}
