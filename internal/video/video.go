// Package video turns screenshots into a film with ffmpeg, one second for each.
package video

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Recorder writes one MP4 file.
type Recorder struct {
	ffmpeg   *exec.Cmd
	frames   io.WriteCloser
	messages bytes.Buffer
}

// Start begins a file, replacing any that is there. Close the recorder to finish it.
func Start(file string) (*Recorder, error) {
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		return nil, errors.New(
			"recording needs ffmpeg, which is not installed; install it, or take a screenshot instead",
		)
	}
	// A full path cannot be taken for an option or a protocol.
	file, err = filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	r := &Recorder{ffmpeg: exec.Command(program, "-y", "-loglevel", "error", "-f", "image2pipe", "-c:v", "png",
		"-framerate", "1", "-i", "-",
		"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-r", "5", "-f", "mp4", file)}
	r.ffmpeg.Stderr = &r.messages
	r.frames, err = r.ffmpeg.StdinPipe()
	if err != nil {
		return nil, err
	}
	return r, r.ffmpeg.Start()
}

// Add appends a PNG. A failure shows at [Recorder.Close].
func (r *Recorder) Add(frame []byte) { _, _ = r.frames.Write(frame) }

// Close finishes the file.
func (r *Recorder) Close() error {
	_ = r.frames.Close()
	if err := r.ffmpeg.Wait(); err != nil {
		return fmt.Errorf("ffmpeg could not write the recording (%w): %s", err, strings.TrimSpace(r.messages.String()))
	}
	return nil
}
