# Runs along a curve, jumps once, and logs each physics frame as Godot sees it: metres, Y up, and
# the body's origin at its feet.
extends KinematicBody

const UNITS = 32.0  # Game units in a metre.
const SPEED = 300 / UNITS
const JUMP_SPEED = 420 / UNITS
const GRAVITY = 980 / UNITS
const TURN = 30.0  # Degrees a second.
const JUMP_TICK = 16
const LAST_TICK = 90

var velocity = Vector3()
var tick = 0
var was_on_floor = true
var trajectory = File.new()
var events = File.new()


func _ready():
	trajectory.open("res://log.csv", File.WRITE)
	trajectory.store_line("tick,x,y,z,yaw")
	events.open("res://events.csv", File.WRITE)
	events.store_line("tick,kind")
	log_state()


func _physics_process(delta):
	tick += 1
	rotation_degrees.y += TURN * delta
	var forward = -transform.basis.z
	velocity.x = forward.x * SPEED
	velocity.z = forward.z * SPEED
	if tick == JUMP_TICK and was_on_floor:
		velocity.y = JUMP_SPEED
		events.store_line("%d,jump" % tick)
	velocity.y -= GRAVITY * delta
	velocity = move_and_slide(velocity, Vector3.UP)
	if is_on_floor() and not was_on_floor:
		events.store_line("%d,land" % tick)
	was_on_floor = is_on_floor()

	log_state()
	if tick == LAST_TICK:
		trajectory.close()
		events.close()
		set_physics_process(false)
		get_tree().quit()


func log_state():
	var at = translation
	trajectory.store_line("%d,%f,%f,%f,%f" % [tick, at.x, at.y, at.z, rotation_degrees.y])
