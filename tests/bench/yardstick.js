// The least that a socket.io relay could do for a room: no checks, no limits and no election.
const http = require("node:http").createServer();
const io = require("socket.io")(http, { transports: ["websocket"], serveClient: false });
const rooms = new Map(); // by code: the host, then the standby, then the other guests

io.on("connection", (socket) => {
  const { code } = socket.handshake.auth;
  const members = rooms.get(code) ?? [];
  rooms.set(code, members);
  members.push(socket);
  socket.join(code);
  socket.on("Input", (data) => members[0].emit("Input", data));
  socket.on("Handover", (data) => members[1].emit("Handover", data));
  socket.on("Snapshot", (data) => socket.to(code).emit("Snapshot", data));
  socket.on("Events", (data) => socket.to(code).emit("Events", data));
});

http.listen(0, "127.0.0.1", () => {
  console.log(JSON.stringify({ url: `ws://127.0.0.1:${http.address().port}` }));
});
