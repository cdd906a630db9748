require "webrick"
require_relative "instance"

# Redmine keeps its settings in memory, and would not notice that the database was restored.
app = lambda do |request|
  Setting.clear_cache
  Rails.application.call(request)
end
Rack::Handler::WEBrick.run(app, Host: "127.0.0.1", Port: ENV.fetch("PORT"), AccessLog: [])
