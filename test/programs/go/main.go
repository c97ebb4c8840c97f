package main

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

type taker func(ctx context.Context, step string) error

func connect(protocol, address, password string) (taker, error) {
	switch protocol {
	case "grpc":
		channel, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
		return func(ctx context.Context, method string) error {
			return channel.Invoke(ctx, "/shop.Menu/"+method, wrapperspb.String(method), &wrapperspb.StringValue{})
		}, err
	case "postgresql":
		url := "postgres://app:" + password + "@" + address + "/shop?sslmode=disable"
		connection, err := pgx.Connect(context.Background(), url)
		return func(ctx context.Context, statement string) error {
			_, err := connection.Exec(ctx, statement)
			return err
		}, err
	case "redis":
		client := redis.NewClient(&redis.Options{Addr: address, Password: password, MaxRetries: -1, ReadTimeout: time.Minute})
		return func(ctx context.Context, key string) error {
			deadline, _ := ctx.Deadline()
			return client.WithTimeout(time.Until(deadline)).Get(context.Background(), key).Err()
		}, nil
	}
	return func(ctx context.Context, path string) error {
		request, _ := http.NewRequestWithContext(ctx, "GET", protocol+"://"+address+"/"+path, nil)
		_, err := http.DefaultClient.Do(request)
		return err
	}, nil
}

func call(line string) error {
	words := strings.SplitN(line, " ", 6)
	take, err := connect(words[0], words[1]+":"+words[2], words[3])
	if err != nil {
		return err
	}
	steps := strings.Split(words[5], ";")
	for i, step := range steps {
		timeout := time.Minute
		if i == len(steps)-1 {
			timeout, _ = time.ParseDuration(words[4] + "ms")
		}
		ctx, cancel := context.WithTimeout(context.Background(), timeout)
		err = take(ctx, step)
		cancel()
	}
	return err
}

type impatient struct{ *net.UDPConn }

func (conn impatient) SetDeadline(time.Time) error {
	return conn.UDPConn.SetDeadline(time.Now().Add(20 * time.Millisecond))
}

// Go says how its resolver failed, so it is given one that never answers.
func silenceResolver() {
	silent, _ := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	net.DefaultResolver.PreferGo = true
	net.DefaultResolver.Dial = func(context.Context, string, string) (net.Conn, error) {
		conn, err := net.DialUDP("udp", nil, silent.LocalAddr().(*net.UDPAddr))
		return impatient{conn}, err
	}
}

func main() {
	silenceResolver()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		fmt.Print(call(lines.Text()), "\x00")
	}
}
